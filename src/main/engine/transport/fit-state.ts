// A fit's running sums, and the checkpoint from which it resumes.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { RequestOf } from '@shared/requests'
import type { JacobianFit } from '@shared/transports'
import { openSafetensors, readFloats, writeSafetensors } from '../model/safetensors'
import { range } from '../tensor/shape'

export const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')

export class FitState {
  /** Sequences taken from the corpus, and those of them that were long enough. */
  done = 0
  used = 0
  /** `[half][layer]`. Sequences go to the two halves in turn. */
  private readonly sums: Float32Array[][]
  private readonly path: string

  constructor(
    private readonly request: RequestOf<'fit'>,
    private readonly model: ModelInfo,
  ) {
    this.sums = [0, 1].map(() => range(0, model.layers - 1).map(() => new Float32Array(model.width ** 2)))
    this.path = `${request.out}.checkpoint`
  }

  add(layer: number, firstRow: number, rows: Float32Array): void {
    const sum = this.sums[this.used % 2]![layer]!.subarray(firstRow * this.model.width)
    for (let index = 0; index < rows.length; index++) sum[index]! += rows[index]!
  }

  /** How the means of the two halves differ. The fit's own sampling error is about half of that. */
  halves(): JacobianFit['halves'] {
    if (this.used < 2) return null
    const [firstCount, secondCount] = [Math.ceil(this.used / 2), Math.floor(this.used / 2)]
    return this.sums[0]!.map((first, layer) => {
      const second = this.sums[1]![layer]!
      let [aa, ab, bb] = [0, 0, 0]
      for (let index = 0; index < first.length; index++) {
        const a = first[index]! / firstCount
        const b = second[index]! / secondCount
        aa += a * a
        ab += a * b
        bb += b * b
      }
      return {
        layer,
        cosine: ab / Math.sqrt(aa * bb),
        relativeDifference: 2 * Math.sqrt(Math.max(0, aa - 2 * ab + bb) / (aa + 2 * ab + bb)),
      }
    })
  }

  means(): Float32Array[] {
    return this.sums[0]!.map((first, layer) => {
      const second = this.sums[1]![layer]!
      return first.map((value, index) => (value + second[index]!) / this.used)
    })
  }

  /** Only between sequences. */
  save(): Promise<void> {
    const shape = [this.model.width, this.model.width]
    const tensors = this.sums.flatMap((half, which) =>
      half.map((data, layer) => [`sum.${which}.${layer}`, { shape, data }] as const),
    )
    return writeSafetensors(this.path, Object.fromEntries(tensors), {
      key: this.key(this.done),
      done: `${this.done}`,
      used: `${this.used}`,
    })
  }

  /** Take up the checkpoint, if it is a part of this very fit. */
  async resume(): Promise<void> {
    if (!existsSync(this.path)) return
    const { metadata, tensors } = await openSafetensors(this.path).catch(() => {
      throw new InputError(`The checkpoint ${this.path} cannot be read. Delete it to start the fit again.`)
    })
    const done = Number(metadata.done)
    if (done > this.request.corpus.texts.length || metadata.key !== this.key(done)) return
    for (const [which, half] of this.sums.entries()) {
      for (const layer of half.keys()) half[layer] = await readFloats(tensors.get(`sum.${which}.${layer}`)!)
    }
    ;[this.done, this.used] = [done, Number(metadata.used)]
  }

  discard(): Promise<void> {
    return rm(this.path, { force: true })
  }

  /** All that the sums over the first `done` sequences depend on. */
  private key(done: number): string {
    const { tokens, skipFirst, bos, corpus } = this.request
    return hashOf([this.model.fingerprint, tokens, skipFirst, bos, corpus.texts.slice(0, done)])
  }
}
