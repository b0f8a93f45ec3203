(** How [prove] bounds a degree without a numerator. A value has the denominator D
    of weight w if D, and the value times D, are polynomials of degree at most w. *)
From mathcomp Require Import all_ssreflect all_algebra zify.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree.
Set Implicit Arguments.
Unset Strict Implicit.
Import GRing.Theory.

(** The step of a loop, for ranges and weights alike. *)
Theorem after_passes (X : nat -> nat) a c most :
  0 < a -> (forall i, i < most -> X i.+1 <= a * X i + c) -> forall i, i <= most -> X i <= a ^ most * (X 0 + most * c).
Proof.
move=> positive step i le_i; apply: (@leq_trans (a ^ i * (X 0 + i * c))); last first.
  by rewrite leq_mul ?leq_pexp2l // leq_add2l leq_mul.
elim: i le_i => [|i IH] lt_i; first by lia.
have := leq_mul (leqnn a) (IH (ltnW lt_i)); have := step _ lt_i.
have : c <= a ^ i.+1 * c by rewrite leq_pmull // expn_gt0 positive.
by rewrite expnS; move: (a ^ i) => power; lia.
Qed.

Local Open Scope ring_scope.

Section Denominator.
Variables (n : nat) (K : idomainType) (F : fieldType) (embed : {rmorphism {mpoly K[n]} -> F}).
Implicit Types (x y : F) (D : {mpoly K[n]}).

Definition written x N D w := [/\ x * embed D = embed N, (degree N <= w)%N & (degree D <= w)%N].
Definition has_denominator x D w := exists N, written x N D w.

Theorem parameter_denominator i : has_denominator (embed 'X_i) 1 1.
Proof. by exists 'X_i; rewrite /written rmorph1 mulr1 degree_parameter degree_constant. Qed.

Lemma weights_add (p q : {mpoly K[n]}) v w : (degree p <= v -> degree q <= w -> degree (p * q)%R <= v + w)%N.
Proof. by move=> le_p le_q; rewrite (leq_trans (degree_mul_le _ _)) ?leq_add. Qed.

(** So a copy or a sum may take a common multiple. *)
Theorem multiple_denominator x D w M v :
  has_denominator x D w -> (degree M <= v)%N -> has_denominator x (D * M) (w + v).
Proof. by move=> [N [eq_N le_N le_D]] le_M; exists (N * M); rewrite /written !rmorphM mulrA eq_N !weights_add. Qed.

Theorem sum_denominator x y D w : has_denominator x D w -> has_denominator y D w -> has_denominator (x + y) D w.
Proof.
move=> [N [eq_N le_N le_D]] [M [eq_M le_M _]]; exists (N + M).
by rewrite /written mulrDl rmorphD eq_N eq_M degree_add_le.
Qed.

Theorem product_denominator x y D D' v w :
  has_denominator x D v -> has_denominator y D' w -> has_denominator (x * y) (D * D') (v + w).
Proof.
move=> [N [eq_N le_N le_D]] [M [eq_M le_M le_D']]; exists (N * M).
by rewrite /written !rmorphM mulrACA eq_N eq_M !weights_add.
Qed.

(** The new atom is the divisor's numerator [M]. [beyond] is what the dividend's
    denominator has beyond the divisor's. *)
Theorem quotient_denominator x y M D beyond v w :
  y != 0 -> written y M D w -> has_denominator x (D * beyond) (w + v) -> (degree beyond <= v)%N ->
  has_denominator (x / y) (M * beyond) (w + v).
Proof.
move=> y0 [eq_M le_M _] [N [eq_N le_N _]] le_beyond; exists N.
by rewrite /written -eq_N !rmorphM -eq_M !mulrA divfK ?weights_add.
Qed.
End Denominator.
