import "./pages.css";
import licenses from "virtual:licenses";
import type { JSX } from "preact";
import ownLicense from "../../LICENSE?raw";
import { credits } from "../data/credits.ts";
import { useTitle } from "../shell/parts/effects.ts";

const compiledIn = [
  "Eigen, for linear algebra: MPL-2.0. Its source, used unchanged, is at gitlab.com/libeigen/eigen.",
  "Emscripten's runtime and the musl C library: MIT.",
  "LLVM's C++ library: Apache-2.0 with LLVM exceptions.",
];

export function Credits(): JSX.Element {
  useTitle("Credits · Trefoil");
  const list = (lines: string[]): JSX.Element => (
    <ul>
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
  return (
    <main class="page credits">
      <h1>Credits and licenses</h1>
      <h2>Data</h2>
      {list(Object.values(credits))}
      <p>
        The pictures are cropped or scaled to 256 × 256. All other data is synthetic. The colors of
        classes follow Paul Tol's muted scheme.
      </p>
      <h2>In the engine</h2>
      {list(compiledIn)}
      <h2>In the page</h2>
      <div>
        {[{ name: "Trefoil", license: "MIT", text: ownLicense }, ...licenses].map(
          ({ name, license, text }) => (
            <details key={name}>
              <summary>
                {name}: {license}
              </summary>
              <pre>{text || `Published under the ${license} license.`}</pre>
            </details>
          ),
        )}
      </div>
    </main>
  );
}
