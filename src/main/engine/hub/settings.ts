// The variables of Python's client, with its older names for them, so that both find the same cache and login.
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { InputError } from '@shared/failure'

const { env } = process
const isOn = (value = '') => /^(1|on|yes|true)$/i.test(value)
const expand = (path: string) =>
  resolve(
    path
      .replace(/^~(?=$|[/\\])/, () => homedir())
      .replace(/\$(\w+)|\$\{(\w+)\}/g, (whole, bare, braced) => env[bare ?? braced] ?? whole),
  )
const home = () => env.HF_HOME || join(env.XDG_CACHE_HOME || '~/.cache', 'huggingface')

export const cacheFolder = (): string => expand(env.HF_HUB_CACHE || env.HUGGINGFACE_HUB_CACHE || join(home(), 'hub'))

export const isOffline = (): boolean => isOn(env.HF_HUB_OFFLINE || env.TRANSFORMERS_OFFLINE)

/** Ends in a slash. */
export function endpoint(): URL {
  const address = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/*$/, '/')
  if (/^https?:\/\/[^@]+$/i.test(address) && URL.canParse(address)) return new URL(address)
  throw new InputError('HF_ENDPOINT must be an http or https address without a login, such as https://huggingface.co.')
}

export async function accessToken(): Promise<string | null> {
  if (isOn(env.HF_HUB_DISABLE_IMPLICIT_TOKEN)) return null
  const saved = () => readFile(expand(env.HF_TOKEN_PATH || join(home(), 'token')), 'utf8').catch(() => '')
  const token = (env.HF_TOKEN || env.HUGGING_FACE_HUB_TOKEN || (await saved())).trim()
  // `fetch` would quote a malformed token in its error.
  if (/^[!-~]*$/.test(token)) return token || null
  throw new InputError('The Hugging Face token has characters that no token has. Set HF_TOKEN, or log in, again.')
}
