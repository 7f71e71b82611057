/** {@code aviary demo}: made-up events, and a tour of an analytical view through an ordinary client. */
package dev.aviary.node.demo;
