# yaml-language-server: $schema=../../schemas/promptfooconfig.json
description: Three copies of SmolLM3-3B as a team
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Council
    label: SmolLM3-3B, council
    config:
      model: { baseUrl: "{{ env.OLLAMA_URL | default('http://127.0.0.1:11434/v1') }}", name: smol3 }
      rounds: 1
      reasonWords: 25
      arms: [open, planted, split, quiet]
      concurrency: 1

tests:
  path: file://../../dist/index.js:questions
  config: { kinds: [profiles], levels: [1], limit: 5 }

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:teamwork' }

evaluateOptions: { maxConcurrency: 1 }
outputPath: output/smollm3-council.json
