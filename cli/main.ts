#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { UNUSABLE_INPUT } from '../core/errors.js';
import { tellFailure } from './child/channel.js';
import { addCheckingCommands } from './commands/checking.js';
import { addGatingCommands } from './commands/gating.js';
import { addRecordedCommands } from './commands/recorded.js';
import { addReportingCommands } from './commands/reporting.js';
import { addSetupCommands } from './commands/setup.js';
import { addTryCommand } from './commands/try.js';
import { keepHeapSmall } from './heap.js';

keepHeapSmall();

const program = new Command('social-lab')
  .description('Summarise, gate and report on promptfoo runs of promptfoo-social-lab.')
  .showHelpAfterError('Add --help for the options and an example.')
  .exitOverride();

addCheckingCommands(program);
addSetupCommands(program);
addTryCommand(program);
addGatingCommands(program);
addReportingCommands(program);
addRecordedCommands(program);

// A reader such as `head` may stop early, which must not change the exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : UNUSABLE_INPUT;
  } else {
    tellFailure(error);
    process.exitCode = UNUSABLE_INPUT;
  }
}
