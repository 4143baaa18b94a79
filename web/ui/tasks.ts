import { effect, signal } from "@preact/signals";

// All work that takes a while is a task: a run on its way, an experiment, an import or an export.

export interface Task {
  /** What is going on, such as "Experiment". */
  name: string;
  stop(): void;
}

/** A quick task comes and goes unseen. */
const patience = 600;

const running = new Set<Task>();

/** The tasks that have been under way for long enough to say so. */
export const slowTasks = signal<Task[]>([]);

/** For each task that was stopped and is still wanted, how to go on with it. */
export const resumable = signal<(() => void)[]>([]);

/** The result ends the task. */
export function beginTask(task: Task): () => void {
  running.add(task);
  const timer = setTimeout(() => {
    slowTasks.value = [...slowTasks.peek(), task];
  }, patience);
  return () => {
    clearTimeout(timer);
    running.delete(task);
    if (slowTasks.peek().includes(task))
      slowTasks.value = slowTasks.peek().filter((other) => other !== task);
  };
}

/** Does `work` as a task. Stopping it aborts the controller. */
export function asTask<T>(
  name: string,
  controller: AbortController,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const end = beginTask({ name, stop: () => controller.abort() });
  controller.signal.addEventListener("abort", end);
  return work(controller.signal).finally(end);
}

export function stopTasks(): void {
  for (const task of [...running]) task.stop();
}

/** Waits until a condition on signals holds. */
export function until(holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (!holds()) return;
      queueMicrotask(() => stop());
      resolve();
    });
  });
}
