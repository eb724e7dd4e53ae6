import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { dependencyCommand, packageRoot } from './package.js'
import { SetupError } from './setup-error.js'

/** The build writes this last. */
const lastOutput = join(packageRoot, 'out/renderer/index.html')

function newestSourceTime() {
  const sources = ['src', 'resources'].flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  const inputs = [...sources, 'package.json', 'electron.vite.config.ts'].filter((file) => !file.endsWith('.test.ts'))
  return Math.max(...inputs.map((file) => statSync(join(packageRoot, file)).mtimeMs))
}

/** `npm ci` runs no scripts here, so a checkout is built at first use, and again when its sources change. */
export function buildIfStale() {
  if (!existsSync(join(packageRoot, 'src'))) {
    if (existsSync(lastOutput)) return
    throw new SetupError(
      'This copy was never built. Install it again: from git without --ignore-scripts, or run `npm run build` before `npm pack`.',
    )
  }
  if (existsSync(lastOutput) && statSync(lastOutput).mtimeMs >= newestSourceTime()) return
  console.error('Building Lensbench…')
  const build = spawnSync(process.execPath, [dependencyCommand('electron-vite'), 'build'], {
    cwd: packageRoot,
    encoding: 'utf8',
    env: { ...process.env, NODE_ENV: 'production' },
  })
  if (build.status !== 0) throw new SetupError(`The build failed.\n${build.stdout}${build.stderr}`)
}
