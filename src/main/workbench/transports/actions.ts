import type { Work } from '@shared/progress'
import type { ExportType } from '@shared/transports'
import type { Bench } from '../bench'

/** What the Transports view does beside queueing fits. */
export class TransportActions {
  constructor(private readonly bench: Bench) {}

  /** Copy a transport into the project, from a file or a folder in any format, or from the hub. Returns its id. */
  async add(source: string, work?: Work): Promise<string> {
    const { engine, project } = this.bench
    const model = project.model().source
    const path = await engine.call('importTransport', { source }, work)
    const info = await engine.call('describeTransport', { model, path }, work)
    await project.addTransport(path, info)
    return this.bench.changed(info.hash)
  }

  queueDownload(address: string): number {
    return this.bench.addJob(`Open ${address}`, (work) => this.add(address, work)).id
  }

  export(id: string, out: string, type: ExportType) {
    return this.bench.engine.call('exportTransport', { path: this.locate(id), out, type })
  }

  async measure(id: string) {
    return (await this.bench.engine.call('measureTransport', { path: this.locate(id) })).layers
  }

  compare(id: string, other: string) {
    return this.bench.engine.call('compareTransports', { path: this.locate(id), other: this.locate(other) })
  }

  singularValues(id: string, layer: number) {
    return this.bench.engine.call('singularValues', { path: this.locate(id), layer })
  }

  private locate(id: string): string {
    return this.bench.project.store.transports.locate(id)
  }
}
