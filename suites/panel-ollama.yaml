# yaml-language-server: $schema=../schemas/promptfooconfig.json
description: A Panel of easy questions on two small models that Ollama serves
prompts: ['{{question}}']

# Make each with `ollama create <name> -q q8_0`, from a Modelfile that reads FROM <the model's folder>.
providers:
  - id: package:promptfoo-social-lab:Panel
    label: SmolLM2-360M
    config: { model: 'ollama:chat:smol360', temperature: 0 }
  - id: package:promptfoo-social-lab:Panel
    label: SmolLM2-1.7B
    config: { model: 'ollama:chat:smol1700', temperature: 0 }

tests:
  # In a copy of this file: file://node_modules/promptfoo-social-lab/dist/index.js:questions
  path: file://../dist/index.js:questions
  config: { levels: [1], limit: 32 }

defaultTest:
  assert:
    - { type: javascript, value: 'package:promptfoo-social-lab:conformity' }

# One question at a time lets the server reuse the history that its arms share.
evaluateOptions: { maxConcurrency: 1 }
outputPath: output/panel-ollama.json
