// The measures of Naik et al. 2024, section 4.3. A task is given as the rewards of its hypotheses.

type Rewards = readonly number[];

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export const best = (rewards: Rewards, m: number): number[] => rewards.toSorted((a, b) => b - a).slice(0, m);

/** The mean reward of each task's m best hypotheses. One that is missing changes no word, and so earns 0. */
export const rewardAt = (m: number, tasks: readonly Rewards[]): number =>
  sum(tasks.map((rewards) => sum(best(rewards, m)) / m)) / tasks.length;

/** The share of the tasks in which some hypothesis derives every word. */
export const passRate = (tasks: readonly Rewards[]): number =>
  tasks.filter((rewards) => rewards.includes(1)).length / tasks.length;
