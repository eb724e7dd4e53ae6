import { resolve } from 'node:path'
import { hubPrefix } from '@shared/transports'
import type { Host } from '../host'
import { withProgress } from '../progress'

/** What a user names as a transport: an address on the hub, or a file or a folder. */
export const transportSource = (name: string, cwd: string) => (name.startsWith(hubPrefix) ? name : resolve(cwd, name))

/** Each source as a file in our own format, downloaded and converted if need be. */
export function transportFiles(host: Host, sources: readonly string[]): Promise<string[]> {
  return withProgress(host, async (work) => {
    const paths: string[] = []
    for (const source of sources) paths.push(await host.engine.call('importTransport', { source }, work))
    return paths
  })
}
