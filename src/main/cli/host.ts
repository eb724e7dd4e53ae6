import type { Engine } from '../workbench/engine'

export interface Output {
  write(text: string): unknown
  isTTY?: boolean
  columns?: number
}

/** All that a command takes from the process that it runs in. */
export interface Host {
  engine: Engine
  /** Relative paths start here. */
  cwd: string
  /** Aborted by Ctrl-C. */
  signal: AbortSignal
  stdout: Output
  stderr: Output
  /** Start the Electron app, and return its exit code. */
  openDesktop(args: string[], options: { hidden: boolean }): Promise<number>
}
