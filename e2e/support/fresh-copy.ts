import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { inProject } from '../../extension/tools/build/paths.ts'
import { mustRun } from './command.ts'

/** Makes `cwd` a new repository with the files that a commit of the checkout would hold now. */
export async function freshRepository(cwd: string): Promise<string> {
  const files = await mustRun(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: inProject(),
  })
  for (const file of files.split('\0'))
    if (file && existsSync(inProject(file))) cpSync(inProject(file), join(cwd, file))
  const git = ['git', '-c', 'user.name=Test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await mustRun([...git, ...args], { cwd })
  return cwd
}
