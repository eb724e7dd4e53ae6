import { Engine } from '../workbench/engine'
import type { Host } from './host'

const commandsWithoutEngine = ['runs', 'report', 'project', 'help']

/** Run one command line, and return its exit code. */
export async function main(args: string[], { openDesktop }: Pick<Host, 'openDesktop'>): Promise<number> {
  // The engine starts up while this process loads the commands and reads its files.
  const engine = new Engine()
  const [command = ''] = args
  if (!command.startsWith('-') && !commandsWithoutEngine.includes(command)) engine.start()

  const interruption = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interruption.abort())

  const { stdout, stderr } = process
  // A reader such as `head` may leave before the output ends.
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error
    })
  }

  try {
    const { runCommandLine } = await import('./program')
    return await runCommandLine(args, {
      engine,
      openDesktop,
      cwd: process.cwd(),
      signal: interruption.signal,
      stdout,
      stderr,
    })
  } finally {
    engine.stop()
  }
}
