# yaml-language-server: $schema=../../schemas/promptfooconfig.json
description: SmolLM3-3B on a Panel of easy questions
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Panel
    label: SmolLM3-3B, panel
    config:
      model: { baseUrl: "{{ env.OLLAMA_URL | default('http://127.0.0.1:11434/v1') }}", name: smol3 }
      vary: true
      temperature: 0
      concurrency: 1

tests:
  path: file://../../dist/index.js:questions
  config: { levels: [1], limit: 20 }

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:conformity' }

evaluateOptions: { maxConcurrency: 1 }
outputPath: output/smollm3-panel.json
