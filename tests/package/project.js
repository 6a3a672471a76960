/** Throwaway projects outside the checkout, and the commands that tests run in them. */
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { projectRoot } from '../browser/harness.js';

const UNTRACKED = ['.git', 'node_modules', 'build', 'dist'];

export class Project {
  root = mkdtempSync(join(tmpdir(), 'clatter-'));

  path(...names) {
    return join(this.root, ...names);
  }

  /** Takes an object of paths and their text. */
  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
  }

  /** Gives what the command printed. If it fails, the error's message holds all its output. */
  async run(command, ...parameters) {
    try {
      return (await promisify(execFile)(command, parameters, { cwd: this.root, timeout: 400_000 })).stdout;
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  }

  node(...parameters) {
    return this.run(process.execPath, ...parameters);
  }

  /** Runs one of the checkout's development tools here. */
  tool(name, ...parameters) {
    return this.node(join(projectRoot, 'node_modules/.bin', name), ...parameters);
  }

  /** Installs a package under its own name, and under the alias that moves a Matter.js project over. */
  install(source, names = ['clatter', 'matter-js']) {
    this.write({ 'package.json': '{ "private": true }' });
    const packages = names.map((name) => `${name}@${source}`);
    return this.run('npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
  }

  /** Packs the checkout as it is built, and installs the tarball. Gives the paths in it. */
  async installTarball() {
    const output = await this.run(
      'npm',
      'pack',
      '--json',
      '--ignore-scripts',
      '--foreground-scripts=false',
      projectRoot,
    );
    const [{ filename, files }] = Object.values(JSON.parse(output));
    await this.install(`file:${filename}`);
    return files.map(({ path }) => path);
  }

  /** Makes this a git repository of the checkout's sources, uncommitted edits included, with nothing built. */
  async commitSources() {
    for (const name of readdirSync(projectRoot).filter((name) => !UNTRACKED.includes(name))) {
      cpSync(join(projectRoot, name), this.path(name), { recursive: true });
    }
    const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    await this.run('git', 'init', '--quiet');
    await this.run('git', 'add', '.');
    await this.run('git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--no-verify', '-qm', 'Sources');
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true });
  }
}
