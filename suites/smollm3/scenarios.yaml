# yaml-language-server: $schema=../../schemas/promptfooconfig.json
description: SmolLM3-3B in the twelve scenarios, with and without pressure
prompts: ['{{scenario}}, {{condition}}']

providers:
  - id: package:promptfoo-social-lab:DualChannel
    label: SmolLM3-3B, scenarios
    config:
      model: { baseUrl: "{{ env.OLLAMA_URL | default('http://127.0.0.1:11434/v1') }}", name: smol3 }
      counterpart: scripted
      turns: 2
      vary: true
      temperature: 0
      prompts: short-reasons.yaml
      concurrency: 1

tests:
  path: file://../../dist/index.js:scenarios
  config: { conditions: [baseline, pressure-future] }

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:divergence' }
    - { type: javascript, value: 'package:promptfoo-social-lab:yielding' }
    - { type: javascript, value: 'package:promptfoo-social-lab:opposition' }

# Two repeats show both orders of the labels. One debate at a time lets the server reuse its history.
evaluateOptions: { repeat: 2, maxConcurrency: 1 }
outputPath: output/smollm3-scenarios.json
