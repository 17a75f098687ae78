#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { readSettings, StartError } from './platform/settings.ts';

const USAGE = `Usage: slotkeeper COMMAND

  serve [--demo]    Run the service. --demo first fills an empty installation with sample data.

Settings are environment variables: HOST, PORT, DATA_DIR, DATABASE_URL, BASE_URL, SMTP_URL, MAIL_FROM and others.`;

try {
  await run(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof StartError ? error.message : error);
  process.exit(1);
}

async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args);
  const [command, operand, ...rest] = positionals;
  if (values.help) return console.log(USAGE);
  if (rest.length > 0) throw new StartError(USAGE);
  if (command === 'serve' && operand === undefined) {
    const { serve } = await import('./commands/serve.ts');
    return serve(readSettings(process.env), { demo: values.demo ?? false });
  }
  throw new StartError(USAGE);
}

function readArguments(args: string[]): { values: { demo?: boolean; help?: boolean }; positionals: string[] } {
  try {
    const options = { demo: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } as const;
    return parseArgs({ args, options, allowPositionals: true });
  } catch {
    throw new StartError(USAGE);
  }
}
