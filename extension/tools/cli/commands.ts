import project from '../../../package.json' with { type: 'json' }
import { explain } from '../../core/chain/node-errors.ts'
import { InputError } from '../../core/input/errors.ts'

const HELP = `Usage: twofold <command> [options]

  start                      Run a local chain with the contracts, and a browser with the wallet
    --chain <name>           anvil (the default), or amsterdam: geth with Amsterdam's rules,
                             which is built once and needs Go
    --port <number>          The chain's port on 127.0.0.1 (8545)
    --data <folder>          Where the chain and the browser profile are kept (.twofold)
    --no-browser             Run the chain only

  verify <hash> --rpc <url>  Check the signatures of a payment
    --public-key <key>       Also require this signer: hexadecimal, or the path of a key file
    --json                   Print the whole result as JSON
                             Exit code: 0 valid, 1 invalid, 2 unknown, 3 not a Twofold payment

  deploy --rpc <url>         Put the shared contracts on a network. Asks for the private key
                             that pays, unless TWOFOLD_PRIVATE_KEY holds it
    --algorithm <name>       Of the verifiers, only this algorithm's, such as ML-DSA-65.
                             It may be given several times
    --contract-version <n>   Only this version's contracts. It may be given several times
    --yes                    Do not ask before paying
    --json                   Print the addresses as JSON

TWOFOLD_RPC stands in for --rpc. Any command exits with 64 on wrong input, and 70 on another failure.`

// From sysexits.h, and apart from the verdicts' codes, so that a script never takes a failure for a verdict.
const EXIT_USAGE = 64
const EXIT_FAILURE = 70

// Loaded on demand, so that the help does not wait for viem.
const COMMANDS = new Map<string, (args: string[]) => Promise<number>>([
  ['start', async (args) => (await import('./start.ts')).start(args)],
  ['verify', async (args) => (await import('./verify.ts')).verify(args)],
  ['deploy', async (args) => (await import('./deploy.ts')).deploy(args)],
])

/** Runs one command line and returns its exit code. */
export async function run(args: string[]): Promise<number> {
  const [name = '', ...rest] = args
  const command = COMMANDS.get(name)
  if (name === 'help' || args.includes('--help') || args.includes('-h')) console.log(HELP)
  else if (name === '--version' || name === '-v') console.log(project.version)
  else if (command) return command(rest).catch(report)
  else {
    console.error(HELP)
    return EXIT_USAGE
  }
  return 0
}

function report(error: NodeJS.ErrnoException): number {
  if (error.code?.startsWith?.('ERR_PARSE_ARGS')) {
    // Node's message would repeat a stray argument, which may be a private key.
    const stray = error.code === 'ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL'
    console.error(
      `${stray ? 'This command takes options only' : error.message.split(/\.\s/)[0]}. See "twofold --help".`,
    )
    return EXIT_USAGE
  }
  // viem's own messages quote URLs and arguments.
  console.error('shortMessage' in error ? explain(error) : error.message)
  return error instanceof InputError ? EXIT_USAGE : EXIT_FAILURE
}
