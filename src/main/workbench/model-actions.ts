import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { DeviceChoice, DeviceStatus } from '@shared/devices'
import { InputError } from '@shared/failure'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Bench } from './bench'
import { findModel } from './find-model'
import type { Ticket } from './job-queue'
import type { PreferencesFile } from './preferences'

/** Which model a project reads, and on which device. */
export class ModelActions {
  constructor(
    private readonly bench: Bench,
    private readonly preferences: PreferencesFile,
  ) {}

  list(): Promise<LibraryModel[]> {
    return this.bench.engine.call('listModels', { folders: this.preferences.read().modelFolders })
  }

  addFolder(folder: string): void {
    this.preferences.addModelFolder(folder)
    this.bench.changed()
    // It may hold a model that the project is missing.
    if (this.bench.opened) this.warmUp()
  }

  removeFolder(folder: string): void {
    this.preferences.removeModelFolder(folder)
    this.bench.changed()
  }

  /** Queue a job that fetches and loads a hub id, `id@revision` or absolute folder. */
  choose(model: string): Ticket<ModelInfo> {
    const { engine, project } = this.bench
    const { settings } = project.store
    return this.bench.addJob(`Open ${model}`, async (work) => {
      const info = await engine.call('describeModel', { model }, work)
      await engine.call('loadModel', { model: info.source, device: settings.get().device }, work)
      settings.set('model', info)
      return info
    })
  }

  listDevices(): Promise<DeviceStatus[]> {
    return this.bench.engine.call('listDevices', undefined)
  }

  async chooseDevice(device: DeviceChoice): Promise<void> {
    const { store } = this.bench.project
    const status = device === 'auto' ? undefined : (await this.listDevices()).find(({ name }) => name === device)
    if (device !== 'auto' && !status?.usable) {
      throw new InputError(`The device ${device} cannot be used. ${status?.note ?? 'Choose another.'}`)
    }
    store.settings.set('device', device)
    this.bench.changed()
    this.warmUp()
  }

  setBos(bos: boolean): void {
    this.bench.project.store.settings.set('bos', bos)
    this.bench.changed()
  }

  /** Have the model ready for the first run, finding it first if it has moved. If it cannot load, that run says why. */
  warmUp(): void {
    this.bench.engine.start()
    this.ready().catch(() => {})
  }

  private async ready(): Promise<void> {
    const { engine, project } = this.bench
    const { settings } = project.store
    const { model, device } = settings.get()
    if (!model) return
    const adopt = (found: ModelInfo) => {
      const isStillWanted = project === this.bench.opened && settings.get().model?.source === model.source
      if (isStillWanted && !isDeepStrictEqual(found, model)) this.bench.changed(settings.set('model', found))
    }
    const library = model.commit || !existsSync(model.source) ? await this.list() : null
    if (project !== this.bench.opened) return
    if (library && !library.some(({ source, problem }) => source === model.source && !problem)) {
      this.bench.addJob(`Find ${model.source}`, async (work) => adopt(await findModel(engine, model, library, work)))
      return
    }
    // Its weights may have changed in place, and runs on the earlier ones are then marked.
    adopt(await engine.call('describeModel', { model: model.source }))
    await engine.call('loadModel', { model: model.source, device })
  }
}
