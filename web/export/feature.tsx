import type { JSX } from "preact";
import type { Feature } from "../shell/features.tsx";
import { useRunDialog, useSession } from "../shell/hooks.ts";
import { useRouter } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/Lazy.tsx";

const ExportDialog = lazy(() => import("./ExportDialog.tsx"), "ExportDialog");

function ExportButton(): JSX.Element | null {
  const { lab } = useSession();
  const load = useRouter().entry(lab.id)?.io;
  const [dialog, open] = useRunDialog();
  if (!load) return null;
  const show = (): void => open((close) => <ExportDialog load={load} onClose={close} />);
  return (
    <>
      <Button onClick={show}>Export</Button>
      {dialog}
    </>
  );
}

export const exportFeature: Feature = { HeaderAction: ExportButton };
