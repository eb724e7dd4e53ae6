import type { Command } from 'commander'
import type { Host } from '../host'
import { example, plainCommand } from '../options'
import { withProgress } from '../progress'
import { jsonLine } from '../text/printable'
import { table } from '../text/table'

export function addDevices(program: Command, host: Host): void {
  plainCommand(program.command('devices'), 'List the devices that --device can name, and the one that auto picks')
    .addHelpText('after', example('devices'))
    .action(async ({ json }: { json?: boolean }) => {
      const devices = await withProgress(host, (work) => host.engine.call('listDevices', undefined, work))
      const rows = devices.map(({ name, usable, preferred, note }) => [
        name,
        preferred ? 'yes, picked by auto' : usable ? 'yes' : 'no',
        note ?? '',
      ])
      host.stdout.write(json ? jsonLine({ devices }) : `${table(['device', 'usable', ''], rows)}\n`)
    })
}
