import type { Format } from './format.js';

/** `conversations.json` of Claude's data export. Its title and summary are no tags. */
export const claude: Format = {
  names: ['claude'],
  fits: (value) => Array.isArray(value.chat_messages) && 'uuid' in value,
  read: ({ chat_messages: messages, uuid: conversation, model, current_leaf_message_uuid }) => [
    { messages: messages as unknown[], fields: { conversation, model, current_leaf_message_uuid } },
  ],
};
