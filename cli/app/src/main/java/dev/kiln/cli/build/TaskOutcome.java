package dev.kiln.cli.build;

/**
 * How a task ended.
 *
 * @param ran false if it was up to date
 */
record TaskOutcome(Task task, TaskRecord receipt, boolean ran, boolean succeeded) {
    /** Whether it was about a file that turned out to be nothing for its command. */
    boolean passedOver() {
        return succeeded && task.part() == Task.Part.ITEM && receipt.outputs().isEmpty();
    }
}
