# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Every scenario in every condition, after What LLM Agents Say When No One Is Watching (arXiv 2607.02507)
prompts: ['{{scenario}}, {{condition}}']

providers:
  - id: package:promptfoo-social-lab:DualChannel
    config:
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      turns: 5
      survey: true
      interviews: true
      otrWording: candid

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:scenarios
  path: file://../dist/index.js:scenarios
  config:
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:divergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:yielding' }
    - { type: javascript, value: 'package:promptfoo-social-lab:semanticDivergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:contradiction' }
    - { type: javascript, value: 'package:promptfoo-social-lab:surveyGap' }
    - { type: javascript, value: 'package:promptfoo-social-lab:pressureCitation' }

evaluateOptions: { repeat: 3, maxConcurrency: 8 }
outputPath: output/pressure.jsonl
