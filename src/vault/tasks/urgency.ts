import { daysBetween } from "../dates/days.js";

export const PRIORITIES = ["highest", "high", "medium", "none", "low", "lowest"] as const;

export type Priority = (typeof PRIORITIES)[number];

const PRIORITY_SCORE: Record<Priority, number> = { highest: 9, high: 6, medium: 3.9, none: 1.95, low: 0, lowest: -1.8 };

/** The score by which the plugin sorts tasks; higher is more urgent. */
export function urgency(
  task: { priority: Priority; dueDate?: string; scheduledDate?: string; startDate?: string },
  today: string,
): number {
  let score = PRIORITY_SCORE[task.priority];
  if (task.dueDate) {
    const daysOverdue = Math.min(7, Math.max(-14, daysBetween(task.dueDate, today)));
    score += 12 * (0.2 + (0.8 * (daysOverdue + 14)) / 21);
  }
  if (task.scheduledDate && task.scheduledDate <= today) score += 5;
  if (task.startDate && task.startDate > today) score -= 3;
  return score;
}
