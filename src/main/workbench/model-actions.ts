import type { DeviceChoice, DeviceStatus } from '@shared/devices'
import { InputError } from '@shared/failure'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Bench } from './bench'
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

  /** Have the model ready for the first run. If it cannot load, that run says why. */
  warmUp(): void {
    const { engine, project } = this.bench
    const { model, device } = project.store.settings.get()
    engine.start()
    if (model) engine.call('loadModel', { model: model.source, device }).catch(() => {})
  }
}
