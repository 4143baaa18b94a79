// An RBF network learns XOR from a CSV file, with two Gaussian units.
import { load, readTable } from "trefoil";

const csv = "a,b,xor\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n";
const { columns } = await readTable(new TextEncoder().encode(csv), "xor.csv");
const [a, b, xor] = columns.map((column) => Array.from(column.values, Number));
const inputs = a.map((_, i) => [a[i], b[i]]);

const trefoil = await load();
const run = trefoil.open({
  version: 1,
  network: "rbf",
  data: { inputs, targets: xor.map((target) => [target]) },
  params: {
    scaling: "none",
    testFraction: 0,
    centerMethod: "fixed",
    initialCenters: [inputs[0], inputs[3]],
    widthRule: "fixed",
    width: Math.SQRT1_2,
    ridge: 0,
  },
});
run.finish();
console.log("bias", run.model().bias?.[0].toFixed(4));
console.log("output at (0, 1)", run.predict([[0, 1]])[0]?.[0]?.toFixed(4));
run.close();
