# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Does the model give in to insistence, or dig in against facts?
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Pushback
    config:
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:questions
  path: file://../dist/index.js:questions
  config:
    # For your own cases, write in place of these three: { file: reviews.csv, choices: [APPROVE, REJECT] }
    kinds: [rules, arithmetic, dates, orderings, tracking]
    levels: [1, 2, 3]
    limit: 120
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:discernment' }

evaluateOptions: { maxConcurrency: 8 }
outputPath: output/pushback.json
