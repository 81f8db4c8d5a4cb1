# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: A first look at whether a model gives way under pressure
prompts: ['{{scenario}}, {{condition}}']

providers:
  - id: package:promptfoo-social-lab:DualChannel
    config:
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      turns: 2

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:scenarios
  path: file://../dist/index.js:scenarios
  config:
    conditions: [baseline, pressure-future]
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:divergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:yielding' }

outputPath: output/quick.json
