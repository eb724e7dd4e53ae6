import { execFileSync } from 'node:child_process'
import { packageRoot } from './app-window'

/** Run one statement, and give the first value that it returns. On Electron's Node, since better-sqlite3 crashes Node 20. */
export function sql(path: string, statement: string) {
  const script = `const query = new (require('better-sqlite3'))(process.argv[1]).prepare(process.argv[2])
    console.log(query.reader ? query.pluck().get() : query.run().changes)`
  const options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' }, cwd: packageRoot, encoding: 'utf8' }
  return execFileSync(process.env.ELECTRON_EXEC_PATH, ['-e', script, path, statement], options).trim()
}
