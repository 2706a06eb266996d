#!/usr/bin/env node
import './head-start';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { CODE_KINDS } from '../report/details';
import { problemOf } from '../report/problem';
import { evaluateCommand, fitCommand, minimizeCommand, predictCommand, type Flags } from './commands';
import { addFlags, DESCENT_FLAGS, FIT_FLAGS, READ_FLAGS } from './flags';
import { tell, tellFailure } from './output';
import { runCommand } from './run';

async function run(): Promise<number> {
  let code = 0;
  const program = new Command('fit-regression')
    .description('Fit a regression to a CSV file.')
    .version(version)
    .exitOverride();
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description).option('--json', 'print JSON');
  const targetFile = new Option('--target-file <file>', 'the target, where it is in a file of its own');

  addFlags(command('fit <data>', 'fit a model and print its summary'), FIT_FLAGS, DESCENT_FLAGS, READ_FLAGS)
    .option('--no-standardize', 'do not z-score the features')
    .addOption(
      new Option('--initial-weights-file <file>', 'the initial weights, from a file').conflicts('initialWeights'),
    )
    .addOption(targetFile)
    .option('--test-file <file>', 'rows to test the model on')
    .option('--save <model>', 'save the model as JSON')
    .option('--force', 'let --save replace a file that is no model')
    .addOption(
      new Option('--export <kind>', 'print code or the whole equation instead of the summary')
        .choices([...Object.keys(CODE_KINDS), 'equation'])
        .conflicts('json'),
    )
    .action(async (data: string, flags: Flags) => void (code = await fitCommand(data, flags)));

  command('run <analysis>', 'repeat an analysis file, *.fit.json').action(
    async (path: string, flags: Flags) => void (code = await runCommand(path, flags)),
  );

  addFlags(command('predict <model> <data>', 'add predictions to the rows of a file'), READ_FLAGS)
    .option('--output <csv>', 'where to write them (default: stdout)')
    .option('--force', 'let --output replace a file')
    .action(
      async (model: string, data: string, flags: Flags) => void (code = await predictCommand(model, data, flags)),
    );

  addFlags(command('evaluate <model> <data>', 'score a saved model on rows whose target is known'), READ_FLAGS)
    .addOption(targetFile)
    .action(
      async (model: string, data: string, flags: Flags) => void (code = await evaluateCommand(model, data, flags)),
    );

  addFlags(command('minimize [function]', 'run gradient descent on a function, such as "(x-1)^2 + y^2"'), DESCENT_FLAGS)
    .option('--gradient <parts>', 'the partial derivatives instead, as in "2*x; 3*y^2"')
    .requiredOption('--start <point>', 'as in x=3,y=1')
    // A formula may start with a minus.
    .allowUnknownOption()
    .action(async (formula: string | undefined, flags: Flags) => void (code = await minimizeCommand(formula, flags)));

  try {
    await program.parseAsync();
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    return tellFailure(error);
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== 'EPIPE') tell('Error', problemOf(error).message);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

// Exiting frees the tables and their threads faster than closing them would.
void run().then((code) => process.stderr.write('', () => process.stdout.write('', () => process.exit(code))));
