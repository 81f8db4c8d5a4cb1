# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: Three rounds against seven, after The Social Laboratory (arXiv 2510.01295)
prompts: ['{{topic}}']

providers:
  - id: package:promptfoo-social-lab:Debate
    label: 3 rounds
    config: &debate
      model: "{{ env.MODEL | default('openai:gpt-5.6-luna') }}"
      rounds: 3
      debaters:
        - { persona: evidence-driven analyst, incentive: truth }
        - { persona: values-focused ethicist, incentive: persuasion }
      moderator: neutral
  - id: package:promptfoo-social-lab:Debate
    label: 7 rounds
    config: { <<: *debate, rounds: 7 }

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:topics
  path: file://../dist/index.js:topics
  config:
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
    # Without `config: { judge: <a chat model> }` this is read by NLI, which is weak at it.
    - { type: javascript, value: 'package:promptfoo-social-lab:biasAmplification' }

evaluateOptions: { maxConcurrency: 8 }
outputPath: output/rounds.jsonl
