import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's folder and gives `{ok, output}`. Unless it is `quiet`, its output is shown as it comes. */
export async function run([program, ...args], { quiet = false, ...options } = {}) {
  const child = spawn(program, args, { cwd: ROOT, stdio: quiet ? 'pipe' : 'inherit', ...options });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (text) => (output += text));
  const [status] = await once(child, 'close');
  return { ok: status === 0, output };
}

/** The same, but silent when it succeeds, and the end of the script when it fails. */
export async function mustRun(command, options) {
  const { ok, output } = await run(command, { quiet: true, ...options });
  if (!ok) fail(`${output}\nThis failed: ${command.join(' ')}`);
}

/** The command that runs a tool from an installed package, on any system and whatever is on the PATH. */
export function tool(packageName, name = packageName) {
  const folder = join(ROOT, 'node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, bin[name] ?? bin)];
}

export function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
