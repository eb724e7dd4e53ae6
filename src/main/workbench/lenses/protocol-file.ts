import { z } from 'zod'
import { InputError } from '@shared/failure'
import { protocolSchema, type Protocol } from '@shared/protocols'
import { writeWhole } from '../../files/replace-file'
import { parseJson } from '../../files/json'
import { readText } from '../../files/text-file'

export async function readProtocolFile(path: string): Promise<Protocol> {
  const { value, fault } = parseJson(await readText(path))
  const { data, error } = protocolSchema.safeParse(value)
  if (data) return data
  throw new InputError(`${path} is not a protocol. Mend it, or save it again.\n${fault ?? z.prettifyError(error)}`)
}

export function writeProtocolFile(path: string, protocol: Protocol): void {
  writeWhole(path, `${JSON.stringify(protocol, null, 2)}\n`)
}
