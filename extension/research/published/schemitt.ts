import type { Operation } from '../schemes/contender.ts'
import type { Publication } from './types.ts'

export type Device = 'Raspberry Pi 3' | 'Raspberry Pi 4' | 'Desktop'
type Times = Record<Operation, { mean: number; sd: number }>
type Pair = [mean: number, sd: number]

function times(keygen: Pair, sign: Pair, verify: Pair): Times {
  const named = ([mean, sd]: Pair) => ({ mean, sd })
  return { keygen: named(keygen), sign: named(sign), verify: named(verify) }
}

/** Table 4 of Schemitt et al., in milliseconds, by device and algorithm. */
export const TABLE_4: Record<Device, Record<string, Times>> = {
  'Raspberry Pi 3': {
    'P-256': times([0.279, 0.044], [0.516, 0.067], [0.861, 0.062]),
    'P-384': times([1.124, 0.054], [1.914, 0.085], [3.471, 0.085]),
    'P-521': times([1.693, 0.066], [3.378, 0.097], [5.921, 0.105]),
    'ML-DSA-44': times([0.644, 0.037], [3.259, 2.175], [0.723, 0.034]),
    'ML-DSA-65': times([1.014, 0.043], [5.281, 3.684], [1.093, 0.04]),
    'ML-DSA-87': times([1.576, 0.048], [6.27, 3.893], [1.7, 0.054]),
    Dilithium2: times([0.433, 0.034], [1.167, 0.653], [0.413, 0.028]),
    Dilithium3: times([0.714, 0.045], [1.78, 0.996], [0.652, 0.036]),
    Dilithium5: times([1.153, 0.057], [2.302, 1.02], [1.093, 0.046]),
    'Falcon-512': times([44.13, 12.828], [1.484, 0.089], [0.302, 0.04]),
    'Falcon-1024': times([122.437, 30.919], [2.932, 0.1], [0.543, 0.052]),
    'Falcon-padded-512': times([44.129, 12.724], [1.482, 0.089], [0.295, 0.029]),
    'Falcon-padded-1024': times([122.146, 31.582], [2.946, 0.123], [0.533, 0.031]),
    'MAYO-2': times([4.961, 0.066], [6.667, 0.118], [2.085, 0.118]),
    'MAYO-3': times([8.342, 0.075], [18.122, 0.22], [6.585, 0.244]),
    'MAYO-5': times([21.569, 0.11], [46.663, 0.366], [16.55, 0.591]),
  },
  'Raspberry Pi 4': {
    'P-256': times([0.093, 0.009], [0.188, 0.046], [0.373, 0.024]),
    'P-384': times([0.567, 0.015], [0.943, 0.023], [1.815, 0.022]),
    'P-521': times([0.886, 0.019], [1.716, 0.028], [3.169, 0.029]),
    'ML-DSA-44': times([0.227, 0.007], [0.943, 0.592], [0.238, 0.005]),
    'ML-DSA-65': times([0.39, 0.009], [1.508, 1.012], [0.374, 0.007]),
    'ML-DSA-87': times([0.579, 0.013], [1.825, 1.063], [0.598, 0.01]),
    Dilithium2: times([0.179, 0.007], [0.498, 0.274], [0.171, 0.005]),
    Dilithium3: times([0.318, 0.01], [0.752, 0.415], [0.274, 0.007]),
    Dilithium5: times([0.473, 0.013], [0.973, 0.434], [0.457, 0.009]),
    'Falcon-512': times([19.302, 5.902], [0.673, 0.032], [0.111, 0.013]),
    'Falcon-1024': times([53.748, 14.687], [1.341, 0.047], [0.2, 0.019]),
    'Falcon-padded-512': times([19.341, 5.96], [0.672, 0.033], [0.108, 0.005]),
    'Falcon-padded-1024': times([53.635, 14.23], [1.346, 0.058], [0.196, 0.008]),
    'MAYO-2': times([2.137, 0.02], [3.019, 0.027], [0.842, 0.028]),
    'MAYO-3': times([3.759, 0.024], [8.284, 0.047], [2.651, 0.046]),
    'MAYO-5': times([10.001, 0.033], [21.77, 0.075], [6.582, 0.098]),
  },
  Desktop: {
    'P-256': times([0.023, 0.002], [0.048, 0.318], [0.079, 0.005]),
    'P-384': times([0.146, 0.007], [0.236, 0.009], [0.462, 0.018]),
    'P-521': times([0.149, 0.007], [0.296, 0.017], [0.519, 0.015]),
    'ML-DSA-44': times([0.028, 0.002], [0.068, 0.036], [0.027, 0.003]),
    'ML-DSA-65': times([0.046, 0.007], [0.108, 0.06], [0.043, 0.007]),
    'ML-DSA-87': times([0.069, 0.008], [0.132, 0.057], [0.066, 0.005]),
    Dilithium2: times([0.028, 0.002], [0.068, 0.037], [0.027, 0.002]),
    Dilithium3: times([0.045, 0.008], [0.107, 0.059], [0.043, 0.004]),
    Dilithium5: times([0.069, 0.004], [0.132, 0.058], [0.066, 0.005]),
    'Falcon-512': times([6.089, 1.506], [0.229, 0.014], [0.049, 0.004]),
    'Falcon-1024': times([18.032, 4.405], [0.446, 0.018], [0.091, 0.007]),
    'Falcon-padded-512': times([6.08, 1.514], [0.23, 0.013], [0.048, 0.004]),
    'Falcon-padded-1024': times([18.066, 4.388], [0.45, 0.02], [0.09, 0.006]),
    'MAYO-2': times([0.039, 0.003], [0.084, 0.005], [0.024, 0.007]),
    'MAYO-3': times([0.073, 0.008], [0.236, 0.009], [0.085, 0.008]),
    'MAYO-5': times([0.16, 0.01], [0.464, 0.017], [0.17, 0.01]),
  },
}

function on(device: Device, hardware: string): Publication {
  return {
    authors: 'Schemitt et al.',
    title: 'Análise de Viabilidade da Implantação de Algoritmos de Criptografia Pós-Quântica em Blockchains para IoT',
    place: 'Table 4',
    hardware,
    decimals: 3,
    rows: TABLE_4[device],
  }
}

export const SCHEMITT: Record<Device, Publication> = {
  Desktop: on('Desktop', 'Desktop, Intel Core i5-8500'),
  'Raspberry Pi 4': on('Raspberry Pi 4', 'Raspberry Pi 4, Cortex-A72'),
  'Raspberry Pi 3': on('Raspberry Pi 3', 'Raspberry Pi 3, Cortex-A53'),
}
