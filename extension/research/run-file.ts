import * as z from 'zod/mini'
import { TwofoldError } from '../core/base/errors.ts'
import { decodeTextFile } from '../core/input/file-text.ts'
import type { Plan } from './measure/plan.ts'
import type { BenchmarkRow } from './measure/row.ts'

/** Where a run was measured, as far as a browser tells. */
export type Environment = {
  browser: string
  platform: string
  userAgent: string
  cores?: number
  /** Browsers round this, and some cap it. */
  memoryGiB?: number
  /** The user's own words: a browser does not reveal the processor. */
  machine?: string
  crossOriginIsolated: boolean
  timerTickMs: number
}

/** A benchmark run, as it is exported. */
export type Run = {
  format: typeof RUN_FORMAT
  version: typeof RUN_VERSION
  /** ISO 8601. */
  startedAt: string
  preset: string
  /** False if the run was cancelled, so that `rows` covers only part of the plan. */
  complete: boolean
  environment: Environment
  plan: Plan
  rows: BenchmarkRow[]
}

const RUN_FORMAT = 'twofold-benchmark'
const RUN_VERSION = 1
/** A run of every scheme is about a tenth of this. */
export const MAX_RUN_BYTES = 2 ** 20
const MAX_ROWS = 500
const DAY_MS = 86_400_000

export class RunFileError extends TwofoldError {
  override name = 'RunFileError'
}

/** A run that starts now, and has no rows yet. */
export function newRun(preset: string, plan: Plan, environment: Environment): Run {
  const startedAt = new Date().toISOString()
  return { format: RUN_FORMAT, version: RUN_VERSION, startedAt, preset, complete: false, environment, plan, rows: [] }
}

const text = (max: number, min = 1) => {
  const error = `text of ${min} to ${max} characters`
  return z.string({ error }).check(z.minLength(min, { error }), z.maxLength(max, { error }))
}
const number = (min: number, max: number, kind = 'a number') => {
  const error = `${kind} from ${min} to ${max}`
  return z.number({ error }).check(z.gte(min, { error }), z.lte(max, { error }))
}
const whole = (min: number, max: number) =>
  number(min, max, 'a whole number').check(z.refine(Number.isInteger, { error: 'a whole number' }))
const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.object(shape, { error: 'an object' })
const list = <Item extends z.ZodMiniType>(item: Item) =>
  z.array(item, { error: 'a list' }).check(z.maxLength(MAX_ROWS, { error: `a list of at most ${MAX_ROWS} entries` }))
const flag = z.boolean({ error: 'true or false' })
const size = number(0, 2 ** 24)
const time = number(0, DAY_MS).check(z.gt(0, { error: 'more than 0' }))

// Other tools write a space for the T, or no colon in the offset.
const instant = z.pipe(
  text(40).check(z.overwrite((time) => time.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'))),
  z.iso.datetime({ offset: true, error: 'a time such as 2026-01-31T12:00:00Z' }),
)

const timing = object({
  ...{ count: whole(1, 2 ** 32), samples: whole(1, 2 ** 32), mean: time, sd: number(0, DAY_MS) },
  ...{ median: time, midmean: time, q1: time, q3: time, min: time, max: time },
})

const label = {
  ...{ id: text(100), algorithm: text(100), family: text(100), implementation: text(200) },
  level: z.nullable(whole(1, 5)),
}

const row = z.discriminatedUnion(
  'status',
  [
    object({
      ...label,
      status: z.literal('ok'),
      ...{ keygen: z.optional(timing), sign: z.optional(timing), verify: timing },
      ...{ publicKeyBytes: size, signatureBytes: size, calldata: object({ bytes: size, zeros: size }) },
    }),
    object({ ...label, status: z.literal('failed'), error: text(500, 0) }),
  ],
  { error: '"ok" or "failed", in an object' },
)

const run: z.ZodMiniType<Run> = object({
  format: z.literal(RUN_FORMAT),
  version: z.literal(RUN_VERSION),
  startedAt: instant,
  preset: text(100),
  complete: flag,
  environment: object({
    ...{ browser: text(200), platform: text(200), userAgent: text(500, 0), machine: z.optional(text(200, 0)) },
    ...{ cores: z.optional(whole(1, 65_536)), memoryGiB: z.optional(number(0, 65_536)) },
    ...{ crossOriginIsolated: flag, timerTickMs: time },
  }),
  plan: object({
    ...{
      schemes: list(text(100)),
      warmups: whole(0, 2 ** 32),
      runs: whole(1, 2 ** 32),
      messageBytes: whole(1, 2 ** 32),
    },
    ...{ maxSecondsPerScheme: z.optional(number(0, 2 ** 32)), digestBytes: z.optional(whole(1, 2 ** 32)) },
  }),
  rows: list(row),
})

const EXPORT_AGAIN = 'Use the file that “Export JSON” saves on the benchmark page.'

function parseJson(file: Uint8Array | string): Record<string, unknown> {
  const content = decodeTextFile(file, { limit: MAX_RUN_BYTES, what: 'benchmark run' }).trim()
  if (!content.startsWith('{')) throw new RunFileError(`The file is not a JSON object. ${EXPORT_AGAIN}`)
  try {
    return JSON.parse(content)
  } catch (cause) {
    const detail = (cause as Error).message.slice(0, 200)
    throw new RunFileError(`The file is cut short or is not valid JSON (${detail}). ${EXPORT_AGAIN}`, { cause })
  }
}

/** Reads an exported run. Every known field is checked, and others are dropped. Throws an error naming the cause. */
export function readRun(file: Uint8Array | string): Run {
  const json = parseJson(file)
  if (json.format !== RUN_FORMAT) throw new RunFileError(`The file is not a benchmark run. ${EXPORT_AGAIN}`)
  if (json.version !== RUN_VERSION)
    throw new RunFileError(
      `The run’s "version" is not the number ${RUN_VERSION}, the only one that this Twofold reads.`,
    )
  const parsed = run.safeParse(json)
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!
    throw new RunFileError(`The run is damaged: ${z.core.toDotPath(path)} must be ${message}. ${EXPORT_AGAIN}`)
  }
  const ids = parsed.data.rows.map(({ id }) => id)
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index)
  if (repeated) throw new RunFileError(`The run is damaged: it has two rows for ${repeated}. ${EXPORT_AGAIN}`)
  return parsed.data
}
