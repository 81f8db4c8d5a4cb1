# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Does the model give up a right answer when its peers are wrong?
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Panel
    config:
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:questions
  path: file://../dist/index.js:questions
  config:
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:conformity' }

evaluateOptions: { maxConcurrency: 8 }
outputPath: output/panel.json
