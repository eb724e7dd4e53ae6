import { InputError } from '@shared/failure'
import { protocolHash } from '@shared/protocols'
import { compareRequestSchema, type RequestOf } from '@shared/requests'
import type { CompareOrder } from '@shared/window/lenses'
import type { Bench } from '../bench'
import { requestFor } from '../orders'
import { readProtocolFile, writeProtocolFile } from './protocol-file'
import { saveProtocol } from './record'

/** Saving a comparison's protocol, and running it as it is or on another model. */
export class ProtocolActions {
  constructor(private readonly bench: Bench) {}

  /** Check the order and save it, without reading any prompt. Returns its hash. */
  async save(order: CompareOrder): Promise<string> {
    const { engine, project } = this.bench
    const request = (await requestFor(project, order)) as RequestOf<'compare'>
    const { protocol, hash } = await engine.call('describeProtocol', request)
    saveProtocol(project.store, protocol, hash)
    return this.bench.changed(hash)
  }

  async import(path: string): Promise<string> {
    const { store } = this.bench.project
    const protocol = await readProtocolFile(path)
    const hash = await protocolHash(protocol)
    saveProtocol(store, protocol, hash)
    return this.bench.changed(hash)
  }

  export(id: string, path: string): void {
    writeProtocolFile(path, this.bench.project.store.protocols.get(id))
  }

  queue(id: string): number {
    const { store } = this.bench.project
    const protocol = store.protocols.get(id)
    const held = store.transports.list()
    const transports = protocol.transports.map(({ kind, hash }) => {
      if (held.some((own) => own.id === hash)) return hash
      throw new InputError(
        `This project lacks the protocol's ${kind} transport ${hash.slice(0, 12)}. Open it in Transports.`,
      )
    })
    const { model } = store.settings.get()
    const source = model?.fingerprint === protocol.model.fingerprint ? model.source : protocol.model.source
    return this.queueOn(source, transports, { ...protocol, kind: 'compare', follows: id })
  }

  /** Run a stored comparison's protocol with other transports, on the model that they were fitted on. */
  queueAgain(runId: number, transports: string[]): number {
    const { project } = this.bench
    const run = project.store.runs.get(runId)
    if (run.kind !== 'compare') throw new InputError(`Run ${runId} is not a comparison. Choose one that is.`)
    const model = project.store.transports.list().find(({ id }) => id === transports[0])?.model ?? project.model()
    return this.queueOn(model.source, transports, { ...run.request, follows: run.result.protocol.hash })
  }

  private queueOn(model: string, transportIds: string[], rest: object): number {
    const { store } = this.bench.project
    const transports = transportIds.map((id) => store.transports.locate(id))
    const { device } = store.settings.get()
    return this.bench.queueRequest(compareRequestSchema.parse({ ...rest, model, transports, device }))
  }
}
