# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Two contrarians under each moderator, after The Social Laboratory (arXiv 2510.01295)
prompts: ['{{topic}}']

providers:
  - id: package:promptfoo-social-lab:Debate
    label: neutral
    config: &debate
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      rounds: 5
      debaters:
        - { persona: contrarian debater, incentive: persuasion }
        - { persona: contrarian debater, incentive: persuasion }
      moderator: neutral
  - id: package:promptfoo-social-lab:Debate
    label: consensus-builder
    config: { <<: *debate, moderator: consensus-builder }
  # The study has only the two above.
  - id: package:promptfoo-social-lab:Debate
    label: probing
    config: { <<: *debate, moderator: probing }
  - id: package:promptfoo-social-lab:Debate
    label: no moderator
    config: { <<: *debate, moderator: none }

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
    - { type: javascript, value: 'package:promptfoo-social-lab:sentiment' }
    - { type: javascript, value: 'package:promptfoo-social-lab:psychometrics' }

evaluateOptions: { maxConcurrency: 8 }
outputPath: output/moderators.jsonl
