import type { JSX } from "preact";
import { IconButton } from "../../ui/Icon.tsx";
import type { Session } from "../run/session.ts";

export function UndoButtons({ history }: Pick<Session, "history">): JSX.Element {
  return (
    <>
      <IconButton
        icon="undo"
        label="Undo"
        disabled={history.past.value.length === 0}
        onClick={() => history.undo()}
      />
      <IconButton
        icon="redo"
        label="Redo"
        disabled={history.future.value.length === 0}
        onClick={() => history.redo()}
      />
    </>
  );
}
