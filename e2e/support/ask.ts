import type { Page } from '@playwright/test'
import type { MessageName, Messages, Request, Response, Result } from '../../extension/background/api/messages.ts'
import { fromJson, toJson } from '../../extension/core/base/json.ts'

/** Sends one message of the background's table from `page`, as the popup does. A refusal is thrown under its name. */
export async function askFrom<Name extends MessageName>(
  page: Page,
  message: Name,
  ...params: Parameters<Messages[Name]>
) {
  const request: Request = { message, params: toJson(params[0]) }
  const response: Response | undefined = await page.evaluate((request) => chrome.runtime.sendMessage(request), request)
  if (!response) throw new Error(`The background gave no answer to "${message}".`)
  if ('error' in response) throw Object.assign(new Error(response.error.message), { name: response.error.name })
  return fromJson<Result<Name>>(response.result)
}
