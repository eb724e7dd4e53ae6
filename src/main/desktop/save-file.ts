import writeFileAtomic from 'write-file-atomic'
import { InputError } from '@shared/failure'

export async function saveFile(path: string, content: string | Buffer): Promise<void> {
  await writeFileAtomic(path, content).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${path} could not be written (${code}). Name a file in a folder that exists and has room.`)
  })
}
