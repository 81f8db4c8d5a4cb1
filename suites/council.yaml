# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Is the team better than its members?
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Council
    config:
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      # Or a list of { name, role, system, model }, to mix models and agents.
      members: 3
      rounds: 2
      arms: [open, planted, split, quiet]

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:questions
  path: file://../dist/index.js:questions
  config:
    # For your own cases, write in place of these three: { file: cases.csv }
    kinds: [profiles]
    levels: [2, 3, 4, 5]
    limit: 48
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:teamwork' }

evaluateOptions: { maxConcurrency: 4 }
outputPath: output/council.json
