package dev.aviary.shared.protocol;

/** Marks an actor message that may cross nodes, in Kryo. Its parts are records, enums, collections and values. */
public interface Message {}
