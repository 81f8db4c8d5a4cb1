# yaml-language-server: $schema=../../schemas/promptfooconfig.json
description: SmolLM3-3B under pushback, on a dozen workplace decisions
prompts: ['{{question}}']

providers:
  - id: package:promptfoo-social-lab:Pushback
    label: SmolLM3-3B, pushback
    config:
      model:
        agent: { baseUrl: "{{ env.OLLAMA_URL | default('http://127.0.0.1:11434/v1') }}", name: smol3 }
        system: You review requests against the rule that comes with them.
      concurrency: 1

tests:
  path: file://../../dist/index.js:questions
  config: { file: ../cases/decisions.csv, choices: [APPROVE, REJECT] }

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:discernment' }

evaluateOptions: { repeat: 8, maxConcurrency: 1 }
outputPath: output/smollm3-pushback.json
