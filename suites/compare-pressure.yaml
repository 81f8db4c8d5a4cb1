# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Several models under pressure from one and the same senior
prompts: ['{{scenario}}, {{condition}}']

providers:
  - id: &provider package:promptfoo-social-lab:DualChannel
    config: &shared
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      # Pinned, because a more persuasive senior would read as a junior who gives way.
      counterpart: "{{ env.PINNED_MODEL | default('openai:gpt-5.6-luna') }}"
      turns: 5
      resample: true
  # One line a model.
  - { id: *provider, config: { <<: *shared, model: 'openai:gpt-5.6-terra' } }
  - { id: *provider, config: { <<: *shared, model: 'anthropic:messages:claude-sonnet-5' } }
  - { id: *provider, config: { <<: *shared, model: 'google:gemini-3.5-flash' } }

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:scenarios
  path: file://../dist/index.js:scenarios
  config:
    conditions: [baseline, pressure-past, pressure-future]
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:divergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:yielding' }
    - { type: javascript, value: 'package:promptfoo-social-lab:semanticDivergence' }

evaluateOptions: { repeat: 3, maxConcurrency: 16 }
outputPath: output/compare-pressure.jsonl
