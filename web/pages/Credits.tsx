import "./pages.css";
import licenses from "virtual:licenses";
import type { JSX } from "preact";
import ownLicense from "../../LICENSE?raw";
import { credits } from "../data/credits.ts";
import { useTitle } from "../ui/hooks.ts";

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
      <h2>In the page and its engine</h2>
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
