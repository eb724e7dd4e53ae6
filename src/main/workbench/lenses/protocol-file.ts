import writeFileAtomic from 'write-file-atomic'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import { protocolSchema, type Protocol } from '@shared/protocols'
import { parseJson } from '../../prompts/json'
import { readText } from '../../prompts/text-file'

export async function readProtocolFile(path: string): Promise<Protocol> {
  const { value, fault } = parseJson(await readText(path))
  const { data, error } = protocolSchema.safeParse(value)
  if (data) return data
  throw new InputError(`${path} is not a protocol. Mend it, or save it again.\n${fault ?? z.prettifyError(error)}`)
}

export async function writeProtocolFile(path: string, protocol: Protocol): Promise<void> {
  await writeFileAtomic(path, `${JSON.stringify(protocol, null, 2)}\n`).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`${path} could not be written (${code}). Name a file in a folder that exists and has room.`)
  })
}
