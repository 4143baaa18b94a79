import { execFileSync } from "node:child_process";

const chains = Array.from({ length: 12 }, (_, i) => `$x${i}`);
const each = (line: (x: string, i: number) => string): string => chains.map(line).join("\n");

/** Independent chains of x = x a + a on vectors of four floats, all in registers. */
const source = `(module (memory 1) (func (export "spin") (param $turns i32) (local $a v128)
  ${each((x) => `(local ${x} v128)`)}
  (local.set $a (f32x4.add (v128.load (i32.const 0)) (v128.const f32x4 0.5 0.5 0.5 0.5)))
  ${each((x, i) => `(local.set ${x} (v128.load (i32.const ${16 * i + 16})))`)}
  (loop $again
    ${each((x) => `(local.set ${x} (f32x4.add (f32x4.mul (local.get ${x}) (local.get $a)) (local.get $a)))`)}
    (br_if $again (local.tee $turns (i32.sub (local.get $turns) (i32.const 1)))))
  ${each((x, i) => `(v128.store (i32.const ${16 * i + 16}) (local.get ${x}))`)}))`;

/** The most single-precision GFLOP/s that WebAssembly reaches on one core of this machine. */
export async function wasmPeak(): Promise<number> {
  const assembler = `${process.env.EM_BINARYEN_ROOT}/bin/wasm-as`;
  const bytes = execFileSync(assembler, ["-", "--enable-simd", "--output=-"], { input: source });
  const { spin } = (await WebAssembly.instantiate(bytes)).instance.exports;
  const turns = 1e6;
  let best = Infinity;
  for (let run = 0; run < 100; run++) {
    const start = performance.now();
    spin(turns);
    best = Math.min(best, performance.now() - start);
  }
  return (turns * chains.length * 8) / best / 1e6;
}
