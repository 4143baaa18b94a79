import type { ComponentChildren, JSX } from "preact";
import { useViewSetting } from "../shell/hooks.ts";
import { Segmented } from "./Choices.tsx";

interface CardProps {
  title?: string;
  /** Shares the column's spare height with the other growing cards, by this weight. */
  grow?: number;
  children: ComponentChildren;
}

export function Card({ title, grow, children }: CardProps): JSX.Element {
  return (
    <div class={grow ? "card grows" : "card"} style={{ flexGrow: grow }}>
      {title && <h2 class="eyebrow">{title}</h2>}
      {children}
    </div>
  );
}

export interface Tab {
  key: string;
  label: string;
  content: ComponentChildren;
}

/** Shows one of several views. The choice goes into the link as the view setting `setting`. */
export function Tabs({
  setting,
  name,
  tabs,
}: {
  setting: string;
  name: string;
  tabs: Tab[];
}): JSX.Element {
  const [key, choose] = useViewSetting(setting, tabs[0].key);
  const open = tabs.find((tab) => tab.key === key) ?? tabs[0];
  return (
    <>
      <Segmented name={name} options={tabs} value={open.key} onChange={choose} />
      <div class="pane" key={open.key}>
        {open.content}
      </div>
    </>
  );
}
