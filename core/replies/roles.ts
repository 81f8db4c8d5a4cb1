/** The role of the model's own messages, as each tool spells it. */
export const isAssistant = (role: string): boolean => /^(?:assistant|ai|gpt|model)$/i.test(role);

/** Whether a part of this type holds what was said. */
export const isTextType = (type: string): boolean =>
  /^(?:(?:input|output|multimodal)_)?text$|^(?:refusal|audio_transcription)$/i.test(type);
