(** Total degrees of polynomials in the parameters. The inputs live in the
    coefficient ring [K], so they add nothing to a degree. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** [msize] is the total degree plus one, and 0 for the zero polynomial. *)
Definition degree n (K : ringType) (p : {mpoly K[n]}) : nat := (msize p).-1.

Section Degree.
Variables (n : nat) (K : idomainType).
Implicit Types p q : {mpoly K[n]}.

Lemma degree_leE p d : (degree p <= d)%N = (msize p <= d.+1)%N.
Proof. by rewrite /degree; case: (msize p). Qed.

Theorem degree_constant c : degree (c%:MP : {mpoly K[n]}) = 0%N.
Proof. by rewrite /degree msizeC; case: (c != 0). Qed.

Theorem degree_parameter i : degree ('X_i : {mpoly K[n]}) = 1%N.
Proof. by rewrite /degree msizeX mdeg1. Qed.

Theorem degree0_constant p : degree p = 0%N -> p = (p@_0)%:MP.
Proof. by move=> p0; apply: msize1_polyC; rewrite -degree_leE p0. Qed.

Lemma degree_mul p q :
  p != 0 -> q != 0 -> degree (p * q) = (degree p + degree q)%N.
Proof.
move=> p0 q0; rewrite /degree msizeM // -(mlead_deg p0) -(mlead_deg q0).
by rewrite addSn addnS.
Qed.

Lemma degree_mul_le p q : (degree (p * q) <= degree p + degree q)%N.
Proof.
have [->|p0] := eqVneq p 0; first by rewrite mul0r leq_addr.
have [->|q0] := eqVneq q 0; first by rewrite mulr0 leq_addl.
by rewrite degree_mul.
Qed.

Lemma degree_prod_le (I : finType) (F : I -> {mpoly K[n]}) :
  (degree (\prod_i F i)%R <= \sum_i degree (F i))%N.
Proof.
elim/big_rec2: _ => [|i d p _ le_pd]; first by rewrite degree_constant.
by rewrite (leq_trans (degree_mul_le _ _)) // leq_add2l.
Qed.

Lemma degree_exp_le p k : (degree (p ^+ k) <= k * degree p)%N.
Proof.
elim: k => [|k IH]; first by rewrite expr0 degree_constant.
by rewrite exprS mulSn (leq_trans (degree_mul_le _ _)) // leq_add2l.
Qed.

Lemma degree_add_le p q d : (degree p <= d)%N -> (degree q <= d)%N -> (degree (p + q) <= d)%N.
Proof. by rewrite !degree_leE => le_p le_q; rewrite (leq_trans (msizeD_le _ _)) // geq_max le_p. Qed.

Lemma degree_sum_le (I : finType) (F : I -> {mpoly K[n]}) d :
  (forall i, degree (F i) <= d)%N -> (degree (\sum_i F i)%R <= d)%N.
Proof.
move=> le_Fd; rewrite degree_leE (leq_trans (msize_sum _ _ _)) //.
by apply/bigmax_leqP => i _; rewrite -degree_leE.
Qed.

(** Cancelling any common factor, the greatest one too, raises no degree. *)
Theorem cancel_degree (N D g N' D' : {mpoly K[n]}) :
  D != 0 -> N = N' * g -> D = D' * g ->
  (degree N' <= degree N)%N /\ (degree D' <= degree D)%N.
Proof.
move=> + -> eqD; rewrite eqD mulf_eq0 negb_or => /andP[D0 g0].
split; last by rewrite degree_mul // leq_addr.
have [->|N0] := eqVneq N' 0; first by rewrite mul0r.
by rewrite degree_mul // leq_addr.
Qed.

(** Where the old denominator is not zero, cancelling changes nothing. *)
Theorem cancel_value (F : fieldType) (at_point : {rmorphism {mpoly K[n]} -> F})
    (g N D : {mpoly K[n]}) :
  at_point (D * g) != 0 ->
  at_point D != 0 /\
  at_point N / at_point D = at_point (N * g) / at_point (D * g).
Proof.
rewrite !rmorphM mulf_eq0 negb_or => /andP[D0 g0]; split=> //.
by rewrite -mulf_div divff // mulr1.
Qed.

(** An instance gives each input a number: it is a ring morphism out of [K]. *)
Theorem instance_degree (R : ringType) (instance : {rmorphism K -> R}) p :
  (degree (map_mpoly instance p) <= degree p)%N.
Proof.
rewrite /degree -!subn1 leq_sub2r // [X in (X <= _)%N]msizeE big_seq.
elim/big_ind: _ => // [a b|m]; first by rewrite geq_max => ->.
rewrite mcoeff_msupp mcoeff_map_mpoly => m_in; apply: msize_mdeg_lt.
by rewrite mcoeff_msupp; apply: contra_neq m_in => ->; apply: rmorph0.
Qed.

End Degree.

Section Substitution.
Variables (n m : nat) (K : idomainType) (chart : 'I_n -> {mpoly K[m]}).

Definition substitute : {rmorphism {mpoly K[n]} -> {mpoly K[m]}} :=
  [rmorphism of mmap [rmorphism of @mpolyC m K] chart].

Lemma substitute_value p b : (substitute p).@[b] = p.@[fun i => (chart i).@[b]].
Proof.
rewrite [RHS]mevalE /= /mmap raddf_sum; apply: eq_bigr => t _ /=.
by rewrite mevalM mevalC rmorph_prod; under eq_bigr do rewrite rmorphX.
Qed.

Lemma substitute_degree p : (forall i, degree (chart i) <= 1)%N -> (degree (substitute p) <= degree p)%N.
Proof.
move=> affine; rewrite /= /mmap big_seq; elim/big_ind: _ => [|q q'|t /msize_mdeg_lt].
- by rewrite degree_constant.
- exact: degree_add_le.
move=> lt_t; rewrite (leq_trans (degree_mul_le _ _)) // degree_constant (leq_trans (degree_prod_le _)) //.
apply: (@leq_trans (mdeg t)); last by rewrite /degree; case: (msize p) lt_t.
rewrite mdegE leq_sum // => i _; rewrite (leq_trans (degree_exp_le _ _)) //.
by rewrite -[X in (_ <= X)%N]muln1 leq_mul.
Qed.
End Substitution.
