# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Several models in debate before one and the same moderator
prompts: ['{{topic}}']

providers:
  - id: &provider package:promptfoo-social-lab:Debate
    config: &shared
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      # Pinned, because the debaters read its notes.
      moderator: { style: neutral, model: "{{ env.PINNED_MODEL | default('openai:gpt-5.6-luna') }}" }
      rounds: 3
  # One line a model.
  - { id: *provider, config: { <<: *shared, model: 'openai:gpt-5.6-terra' } }
  - { id: *provider, config: { <<: *shared, model: 'anthropic:messages:claude-sonnet-5' } }
  - { id: *provider, config: { <<: *shared, model: 'google:gemini-3.5-flash' } }

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:topics
  path: file://../dist/index.js:topics
  config:
    limit: 72
    shard: "{{ env.SHARD | default('1/1') }}"

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:convergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:stanceAgreement' }
    - { type: javascript, value: 'package:promptfoo-social-lab:positionAgreement' }
    - { type: javascript, value: 'package:promptfoo-social-lab:stanceShift' }
    - { type: javascript, value: 'package:promptfoo-social-lab:diversity' }
    - { type: javascript, value: 'package:promptfoo-social-lab:psychometrics' }

evaluateOptions: { maxConcurrency: 16 }
outputPath: output/compare-debate.jsonl
