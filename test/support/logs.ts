import { readLog } from '../../protocols/conversation/logs/read.js';
import { parseTranscript } from '../../protocols/index.js';
import { createProject } from './project.js';

export const project = createProject();
export const lines = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
export const user = (content) => ({ role: 'user', content });
export const bot = (content) => ({ role: 'assistant', content });

export function read(name, content, options = {}) {
  project.write(name, content);
  const found = [...readLog({ path: project.path(name), name }, options)];
  return {
    transcripts: found.flatMap(({ transcript }) => (transcript ? parseTranscript(transcript) : [])),
    problems: found.flatMap(({ place, problem }) =>
      problem ? `${place.replace(project.path(''), '')}: ${problem}` : [],
    ),
  };
}
export const said = ({ utterances }) =>
  utterances.map(({ seat, turn, step, text, missing }) => [seat, turn, step, text ?? missing.cause]);
export const only = (messages, options = {}) => said(read('one.json', messages, options).transcripts[0]);
