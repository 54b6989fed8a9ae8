/**
 * What a rig looks like at a time: keys, constraints, mixing and triangles. Posing allocates nothing per frame.
 *
 * <p>Read it in this order:
 *
 * <ol>
 *   <li>{@code CompiledRig} and {@code CompiledAnimation}: what all instances share, laid out by {@code StateLayout}.
 *   <li>{@code NumberKeys}, {@code SwitchKeys} and {@code DeformKeys} write an instance's {@code KeyedState}.
 *   <li>{@code Pose.solve} makes world transforms of it, through {@code BoneStates} and each {@code Solver}.
 *   <li>{@code Sampler} poses one animation at a time. {@code Player} runs {@code Track}s through the {@code Mixer}.
 *   <li>{@code Overrides} and {@code PoseQueries} are what a game sets on a player and reads from it.
 *   <li>{@code Tessellator} turns a pose into a {@code DrawList}.
 * </ol>
 */
@NullMarked
package dev.kiln.pose;

import org.jspecify.annotations.NullMarked;
