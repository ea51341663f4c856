"""The three costs, as a learner would write them."""

import tensorflow as tf


def squared_error(W, b, X, Y):
    return tf.reduce_mean(tf.square(X @ W + b - Y))


def binary_cross_entropy(W, b, X, Y):
    return tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(labels=Y, logits=X @ W + b))


def cross_entropy(W, b, X, Y):
    return tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=Y, logits=X @ W + b))
