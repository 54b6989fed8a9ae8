package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;

/** A node of a tree that is listed with each node before its children. */
@Internal
public interface NamedNode {
    /** That of its bone and slot; unique in the tree. */
    String name();

    /** An earlier node, or -1. */
    int parent();

    Location where();
}
